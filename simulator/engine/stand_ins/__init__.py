"""What stands in for a language model. Each stand-in implements `base.StandIn`."""

"""A run played many times: the runner that has it done, and the page that shows it."""

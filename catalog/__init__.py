"""The Django project: the site and the commands around the simulator."""

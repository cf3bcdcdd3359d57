"""What every app shares: settings, middleware, errors, limits and workers. It imports no app."""

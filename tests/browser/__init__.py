"""A package, so that Playwright's fixture, and the event loop that it runs, end with it."""

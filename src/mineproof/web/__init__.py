"""The browser front end: a server on loopback, and the page in `static/` that talks to it."""

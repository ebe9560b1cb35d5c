"""Safety checks that anyone can run: the real code on a scratch database, with no real model or gateway."""

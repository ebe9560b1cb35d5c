"""Safety checks that anyone can run: the real code on a scratch database, with a scripted model and gateway."""

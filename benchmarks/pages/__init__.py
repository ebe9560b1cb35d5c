"""Times the console's pages over a long history, and over a tenth of it."""

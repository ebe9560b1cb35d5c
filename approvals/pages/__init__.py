"""The reviewer's queue and the packet page."""

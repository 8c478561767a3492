"""The fake hardware, and the front ends that show it."""

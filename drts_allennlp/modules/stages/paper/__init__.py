"""The decoder of Liu, Cohen and Lapata (2019), and their baselines."""

"""Screenshots: regions, comparison, baselines and candidates, and the headless client's drawing.

`baselines` and `candidates` do not import Pillow, so `blackbox approve` starts without it.
"""

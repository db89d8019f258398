"""The headless client has no renderer, so its screenshots are drawn from what it knows."""

from blackbox.visual.drawing.screen import GUI_SCALE, Scene, Tooltip, draw_screen

__all__ = ["GUI_SCALE", "Scene", "Tooltip", "draw_screen"]

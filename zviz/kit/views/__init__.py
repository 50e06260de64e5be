"""Pictures that follow sliders: what a view declares, its marks, and its runner."""

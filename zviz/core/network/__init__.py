"""A one-hidden-layer tanh classifier with a Gaussian posterior: data, training, certificates."""

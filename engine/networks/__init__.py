"""Networks on images. Read two_layer first, then layers, convnet and convnet_training."""

"""Where k-NN Fails: slow to answer, easily fooled, and lost in many dimensions."""

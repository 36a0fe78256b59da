return np.linalg.norm(whitener(train, options['ridge'])(test), axis=1)

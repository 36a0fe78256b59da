def mahalanobis(train, test, ridge):
    covariance = np.atleast_2d(np.cov(train.T))
    variances = covariance.diagonal()
    unit = variances.mean() or 1
    # The trace of a ridge keeps the matrix invertible when ridge is 0.
    added = ridge * unit + 1e-10 * np.where(np.ptp(train, axis=0) > 0, variances, unit)
    factor = np.linalg.cholesky(covariance + np.diag(added))
    return np.linalg.norm(np.linalg.solve(factor, (test - train.mean(axis=0)).T), axis=0)

def iqr(train, test):
    low, high = np.quantile(train, [0.25, 0.75], axis=0)
    spread = np.where(high > low, high - low, np.abs(train - low).mean(axis=0))
    return (np.maximum(low - test, test - high) / np.where(spread > 0, spread, 1)).max(axis=1)

from sklearn.preprocessing import StandardScaler


def zscore(train, test):
    return np.abs(StandardScaler().fit(train).transform(test)).max(axis=1)

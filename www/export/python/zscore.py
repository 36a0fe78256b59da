return np.abs(StandardScaler().fit(train).transform(test)).max(axis=1)

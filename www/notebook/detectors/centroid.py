def centroid(train, test):
    return np.linalg.norm(test - train.mean(axis=0), axis=1)

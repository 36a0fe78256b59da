from sklearn.neighbors import NearestNeighbors


def dbscan(train, test, min_samples):
    """The least eps at which scikit-learn's DBSCAN would not call a row noise."""
    search = NearestNeighbors(n_neighbors=min(min_samples, len(train))).fit(train)
    core = search.kneighbors(train)[0][:, -1]
    distance, index = search.kneighbors(test)
    return np.minimum(distance[:, -1], np.maximum(distance, core[index]).min(axis=1))

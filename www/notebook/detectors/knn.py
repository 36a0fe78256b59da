from sklearn.neighbors import NearestNeighbors


def knn(train, test, neighbors):
    search = NearestNeighbors(n_neighbors=neighbors).fit(train)
    return search.kneighbors(None if test is train else test)[0].mean(axis=1)

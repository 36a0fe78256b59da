search = NearestNeighbors(n_neighbors=options['minSamples']).fit(train)
core = search.kneighbors(train)[0][:, -1]
distance, index = search.kneighbors(test)
return np.minimum(distance[:, -1], np.maximum(distance, core[index]).min(axis=1))

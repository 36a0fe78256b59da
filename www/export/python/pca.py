pca = fit_pca(train, max(1, options.get('components', 0)))
axes = pca.components_[: options.get('components', 0)]
centred = test - pca.mean_
bound = 4 * pca.explained_variance_[: len(axes)] ** 0.5 if 'setAside' in options else np.inf
return ((centred - np.clip(centred @ axes.T, -bound, bound) @ axes) ** 2).sum(axis=1)

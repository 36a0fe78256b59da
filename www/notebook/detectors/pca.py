from sklearn.decomposition import PCA


def pca(train, test, components=0, bounded=False):
    fitted = PCA(svd_solver="full").fit(train)
    axes, centred = fitted.components_[:components], test - fitted.mean_
    # Misfit's default rebuilds a row only within 4 standard deviations along each axis.
    bound = 4 * fitted.explained_variance_[:components] ** 0.5 if bounded else np.inf
    return ((centred - np.clip(centred @ axes.T, -bound, bound) @ axes) ** 2).sum(axis=1)

from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler


def prepare(train, test, components=None, pca_rows=None, standardise=False, gross=(), drop_gross=False):
    is_same, gross = test is train, list(gross)
    if components:
        rows = train if pca_rows is None else pca_rows
        # On thousands of images, the covariance is many times quicker to solve.
        solver = "covariance_eigh" if len(rows) > 5 * rows.shape[1] > 2500 else "full"
        reduction = PCA(components, svd_solver=solver).fit(rows)
        train, test = reduction.transform(train), reduction.transform(test)
    ordinary = np.delete(train, gross, axis=0)
    if standardise:
        scaler = StandardScaler().fit(ordinary)
        scaler.scale_ = np.where(np.ptp(ordinary, axis=0) > 0, scaler.scale_, StandardScaler().fit(train).scale_)
        train, test, ordinary = (scaler.transform(rows) for rows in (train, test, ordinary))
    if drop_gross:
        return ordinary, test
    return train, train if is_same else test

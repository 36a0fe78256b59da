from scipy.special import logsumexp
from sklearn.metrics import euclidean_distances
from sklearn.svm import OneClassSVM


def svdd(train, test, nu, kernel, gamma="scale"):
    # scikit-learn fails at a nu of exactly 1.
    svm = OneClassSVM(nu=min(nu, 0.99999), kernel=kernel, gamma=gamma, tol=1e-6)
    if kernel == "linear":
        # scikit-learn has no SVDD. A kernel of minus the squared distance poses the same problem.
        svm.set_params(kernel=lambda a, b: -euclidean_distances(a, b, squared=True))
        return -svm.fit(train).score_samples(test)
    svm.fit(train)
    # This is -log(score_samples), without the underflow that would tie all distant rows at 0.
    apart = euclidean_distances(test, svm.support_vectors_, squared=True)
    return -logsumexp(-gamma * apart, b=svm.dual_coef_, axis=1)

from scipy.special import logsumexp
from sklearn.metrics import euclidean_distances
from sklearn.svm import OneClassSVM


def ocsvm(train, test, nu, kernel, gamma="scale"):
    # scikit-learn fails at a nu of exactly 1.
    svm = OneClassSVM(nu=min(nu, 0.99999), kernel=kernel, gamma=gamma, tol=1e-6)
    if kernel == "linear":
        return -svm.fit(train).score_samples(test)
    svm.fit(train)
    # This is -log(score_samples), without the underflow that would tie all distant rows at 0.
    apart = euclidean_distances(test, svm.support_vectors_, squared=True)
    return -logsumexp(-gamma * apart, b=svm.dual_coef_, axis=1)

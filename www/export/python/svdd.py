if options['kernel'] != 'linear':
    return -one_class_svm(train, options).score_samples(test)
# scikit-learn has no linear SVDD. A kernel of minus the squared distance poses the same problem.
kernel = lambda rows: -euclidean_distances(rows, train, squared=True)
svm = OneClassSVM(kernel='precomputed', nu=options['nu'])
return -svm.fit(kernel(train)).score_samples(kernel(test))

return -one_class_svm(train, options).score_samples(test)

lof = LocalOutlierFactor(n_neighbors=options['neighbors'], novelty=True).fit(train)
return -lof.negative_outlier_factor_ if test is train else -lof.score_samples(test)

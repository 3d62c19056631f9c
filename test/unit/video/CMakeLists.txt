typein_unit_test(video typein_video)

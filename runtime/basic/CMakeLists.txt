typein_add_folders()

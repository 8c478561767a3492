print("boots mine")

print('boots mine')

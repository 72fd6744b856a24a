print(sum("#" in row for row in open(0)))

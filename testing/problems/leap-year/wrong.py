year = int(input())
if year % 4000 == 0:
    print("Yes")
elif year % 100 == 0:
    print("No")
else:
    print("Yes" if year % 4 == 0 else "No")

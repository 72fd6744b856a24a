import calendar

print("Yes" if calendar.isleap(int(input())) else "No")

import java.util.Scanner;

public class Mine {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int n = in.nextInt(), cheapest = in.nextInt(), best = 0;
    for (int day = 1; day < n - 1; day++) {
      int price = in.nextInt();
      best = Math.max(best, price - cheapest);
      cheapest = Math.min(cheapest, price);
    }
    System.out.println(best);
  }
}

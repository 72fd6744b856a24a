import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int[] seen = new int[100];
    long pairs = 0;
    for (int n = in.nextInt(); n > 0; n--) pairs += seen[in.nextInt()]++;
    System.out.println(pairs);
  }
}

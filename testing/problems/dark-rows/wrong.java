import java.util.*;

public class Main {
  public static void main(String[] args) {
    Scanner in = new Scanner(System.in);
    int h = in.nextInt(), w = in.nextInt(), rows = 0;
    for (int i = 0; i < h; i++)
      if (in.next().indexOf('#') > 0) rows++;
    System.out.println(rows);
  }
}

package gridbench;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.*;
import java.util.*;
import java.util.jar.JarFile;

/** Runs a program once for each request, in one JVM. A fresh class loader gives it fresh static fields each time. */
public final class ForkServer {
  /** The program's classes are rewritten to use these in the place of FileDescriptor's. */
  public static FileDescriptor in, out, err;

  private static final String SELF = "gridbench/ForkServer";
  private static final Set<String> REDIRECTED =
      new HashSet<>(Arrays.asList("java/lang/System.exit", "java/io/FileDescriptor.in", "java/io/FileDescriptor.out", "java/io/FileDescriptor.err"));
  private static final Map<String, byte[]> classes = new HashMap<>();
  private static final List<Closeable> files = new ArrayList<>();
  private static volatile int status;
  private static volatile boolean hasExited;

  /** In the place of System.exit. With the files closed, a `finally` on the way out can print nothing more. */
  public static synchronized void exit(int code) {
    if (!hasExited) status = code & 255;
    hasExited = true;
    closeFiles();
    throw new Error("exit");
  }

  public static void main(String[] arguments) throws Exception {
    Path folder = Paths.get(System.getenv("GRIDBENCH_WARM"));
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    PrintStream replies = System.out;
    ThreadGroup group = new ThreadGroup("main");
    Path home = Paths.get(arguments[0]);
    ClassLoader shared = ForkServer.class.getClassLoader();
    String mainClass = arguments[arguments.length - 1];
    if (Files.isRegularFile(home)) {
      try (JarFile jar = new JarFile(home.toFile())) {
        mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
      }
      home = FileSystems.newFileSystem(home, (ClassLoader) null).getPath("/");
      // Kotlin's library takes longer to load than a small case does to run.
      shared = loaderOf(home, shared, "kotlin.");
    }
    replies.print("0 0\n");
    replies.flush();
    for (String line; (line = requests.readLine()) != null; ) {
      String[] words = line.split("\t");
      System.setProperty("gridbench.note", words[0]);
      Method main = loaderOf(home, shared, "").loadClass(mainClass).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      openFiles(folder);
      status = 0;
      hasExited = false;
      long start = System.nanoTime();
      new Thread(group, () -> invoke(main, Arrays.copyOfRange(words, 1, words.length)), "main").start();
      // A thread that outlives the run could write into the next one.
      if (!awaitThreads(group)) Runtime.getRuntime().halt(1);
      closeFiles();
      replies.print(status + " 0 " + (System.nanoTime() - start) / 1000 + "\n");
      replies.flush();
    }
  }

  private static void invoke(Method main, String[] arguments) {
    try {
      main.invoke(null, (Object) arguments);
    } catch (Throwable thrown) {
      if (!hasExited) status = 1;
      System.err.print("Exception in thread \"main\" ");
      (thrown instanceof InvocationTargetException ? thrown.getCause() : thrown).printStackTrace();
    }
  }

  private static boolean awaitThreads(ThreadGroup group) throws InterruptedException {
    for (Thread[] alive = new Thread[1]; group.enumerate(alive) > 0; ) {
      boolean mustEnd = hasExited || alive[0].isDaemon();
      alive[0].join(100);
      if (mustEnd && alive[0].isAlive()) return false;
    }
    return true;
  }

  private static void openFiles(Path folder) throws IOException {
    FileInputStream input = new FileInputStream(folder.resolve("stdin").toFile());
    FileOutputStream output = new FileOutputStream(folder.resolve("stdout").toFile(), true);
    FileOutputStream errors = new FileOutputStream(folder.resolve("stderr").toFile(), true);
    in = input.getFD();
    out = output.getFD();
    err = errors.getFD();
    System.setIn(new BufferedInputStream(input));
    System.setOut(new PrintStream(new BufferedOutputStream(output), true));
    System.setErr(new PrintStream(new BufferedOutputStream(errors), true));
    Collections.addAll(files, input, output, errors);
  }

  private static synchronized void closeFiles() {
    for (Closeable file : files) {
      try {
        file.close();
      } catch (IOException ignored) {
      }
    }
    files.clear();
  }

  private static ClassLoader loaderOf(Path folder, ClassLoader parent, String prefix) {
    return new ClassLoader(parent) {
      @Override
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith(prefix)) throw new ClassNotFoundException(name);
        try {
          synchronized (classes) {
            if (!classes.containsKey(name)) classes.put(name, redirected(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"))));
            return defineClass(name, classes.get(name), 0, classes.get(name).length);
          }
        } catch (IOException error) {
          throw new ClassNotFoundException(name);
        }
      }
    };
  }

  /** Adds this class to a class file's constant pool (JVMS 4.4), and points the redirected members at it. */
  private static byte[] redirected(byte[] file) throws IOException {
    java.nio.ByteBuffer bytes = java.nio.ByteBuffer.wrap(file);
    int count = bytes.getChar(8), end = 10;
    int[] starts = new int[count];
    for (int index = 1; index < count; index++) {
      int tag = file[end];
      starts[index] = end;
      boolean isWide = tag == 5 || tag == 6;
      end += tag == 1 ? 3 + bytes.getChar(end + 1) : isWide ? 9 : tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
      if (isWide) index++;
    }
    for (int start : starts) {
      if (start == 0 || (file[start] != 9 && file[start] != 10)) continue;
      String member = nameAt(bytes, starts, start + 1).concat(".").concat(nameAt(bytes, starts, start + 3));
      if (REDIRECTED.contains(member)) bytes.putChar(start + 1, (char) (count + 1));
    }
    bytes.putChar(8, (char) (count + 2));

    ByteArrayOutputStream result = new ByteArrayOutputStream();
    DataOutputStream data = new DataOutputStream(result);
    data.write(file, 0, end);
    data.write(1);
    data.writeUTF(SELF);
    data.write(7);
    data.writeChar(count);
    data.write(file, end, file.length - end);
    return result.toByteArray();
  }

  /** A class and a name-and-type both start with the index of their name. */
  private static String nameAt(java.nio.ByteBuffer bytes, int[] starts, int reference) {
    int name = starts[bytes.getChar(starts[bytes.getChar(reference)] + 1)];
    return new String(bytes.array(), name + 3, bytes.getChar(name + 1), java.nio.charset.StandardCharsets.UTF_8);
  }
}

/** javac as a program for that server. Its own classes stay loaded, so every build after the first takes a fraction of the time. */
final class Compiler {
  public static void main(String[] arguments) {
    ForkServer.exit(javax.tools.ToolProvider.getSystemJavaCompiler().run(null, System.out, System.err, arguments));
  }
}

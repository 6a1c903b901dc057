// A second assembly for Zoo.cs, which has a class Twin of its own.
class Twin { public long A, B, C; }

namespace Annex {
    public class Exhibit { public object Label = new Twin(); }

    public static class Hall {
        static Exhibit[] exhibits;

        public static void Open(int count) {
            exhibits = new Exhibit[count];
            for (int i = 0; i < count; i++) exhibits[i] = new Exhibit();
        }
    }
}

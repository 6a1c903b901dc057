// Keeps arrays of the size that its argument gives, until the heap is full.
class Morsel {
    public Morsel Previous;
    public byte[] Filling;
}

static class Glutton {
    static Morsel last;

    static void Main(string[] args) {
        int size = int.Parse(args[0]);
        while (true) last = new Morsel { Previous = last, Filling = new byte[size] };
    }
}

// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.http;

import io.xiheader.internal.content.BulkInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Bytes that the network pushes, as a stream for one reader. It asks for more only as they are read. */
public final class Chunks extends BulkInputStream {
    /** The chunks that may be asked for and not yet read. */
    public static final int WINDOW = 16;

    /** The peer went away or stalled. */
    public static final class Broken extends IOException {
        private static final long serialVersionUID = 1L;

        public Broken(Throwable cause) {
            super(cause);
        }
    }

    private record Item(
            List<ByteBuffer> buffers,
            boolean last,
            @Nullable Throwable failure) {}

    private final BlockingQueue<Item> queue = new LinkedBlockingQueue<>();
    private final Deque<ByteBuffer> current = new ArrayDeque<>();
    private final IntConsumer demand;
    private final LongSupplier patienceMillis;
    private int taken;
    private boolean ended;

    public Chunks(IntConsumer demand, LongSupplier patienceMillis) {
        this.demand = demand;
        this.patienceMillis = patienceMillis;
    }

    public void add(ByteBuffer chunk) {
        add(List.of(chunk));
    }

    public void add(List<ByteBuffer> chunk) {
        queue.add(new Item(chunk, false, null));
    }

    public void end(@Nullable Throwable failure) {
        queue.add(new Item(List.of(), true, failure));
    }

    @Override
    protected int readSome(byte[] into, int offset, int length) throws IOException {
        while (true) {
            ByteBuffer buffer = current.peek();
            if (buffer != null && buffer.hasRemaining()) {
                int count = Math.min(length, buffer.remaining());
                buffer.get(into, offset, count);
                return count;
            }
            if (buffer != null) {
                current.remove();
            } else if (ended) {
                return -1;
            } else {
                take();
            }
        }
    }

    private void take() throws IOException {
        Item item;
        try {
            long patience = patienceMillis.getAsLong();
            item = patience > 0 ? queue.poll(patience, TimeUnit.MILLISECONDS) : null;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Broken(e);
        }
        if (item == null) {
            throw new Broken(new TimeoutException());
        }
        if (item.failure != null) {
            throw new Broken(item.failure);
        }
        current.addAll(item.buffers);
        ended = item.last;
        if (!ended && ++taken == WINDOW / 2) {
            taken = 0;
            demand.accept(WINDOW / 2);
        }
    }
}

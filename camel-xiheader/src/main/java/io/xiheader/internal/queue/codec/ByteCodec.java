// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.queue.codec;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** The primitives of the stored forms: variable-length numbers, and texts and byte arrays with their length in front. */
public final class ByteCodec {
    private ByteCodec() {}

    /** Writes into an array that grows. */
    public static final class Out {
        private byte[] buffer;
        private int size;

        public Out(int capacity) {
            buffer = new byte[capacity];
        }

        /** Seven bits to a byte, the lowest first; the sign is the lowest bit. */
        public Out number(long value) {
            reserve(10);
            long rest = (value << 1) ^ (value >> 63);
            while ((rest & ~0x7FL) != 0) {
                buffer[size++] = (byte) (rest | 0x80);
                rest >>>= 7;
            }
            buffer[size++] = (byte) rest;
            return this;
        }

        public Out bytes(byte[] value) {
            number(value.length).reserve(value.length);
            System.arraycopy(value, 0, buffer, size, value.length);
            size += value.length;
            return this;
        }

        /** UTF-8; or, after a negative length, the chars one by one, since UTF-8 would change half a surrogate pair. */
        public Out text(String value) {
            for (int i = 0; i < value.length(); i++) {
                if (Character.isSurrogate(value.charAt(i))) {
                    number(-value.length());
                    value.chars().forEach(this::number);
                    return this;
                }
            }
            return bytes(value.getBytes(StandardCharsets.UTF_8));
        }

        public int size() {
            return size;
        }

        public byte[] toArray() {
            return Arrays.copyOf(buffer, size);
        }

        private void reserve(int more) {
            if (buffer.length - size < more) {
                buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, size + more));
            }
        }
    }

    /** Reads what {@link Out} wrote. */
    public static final class In {
        private final byte[] buffer;
        private int position;

        public In(byte[] buffer) {
            this.buffer = buffer;
        }

        public long number() {
            long value = 0;
            for (int shift = 0; ; shift += 7) {
                byte next = buffer[position++];
                value |= (next & 0x7FL) << shift;
                if (next >= 0) {
                    return (value >>> 1) ^ -(value & 1);
                }
            }
        }

        public int count() {
            return Math.toIntExact(number());
        }

        public byte[] bytes() {
            int length = count();
            Objects.checkFromIndexSize(position, length, buffer.length);
            position += length;
            return Arrays.copyOfRange(buffer, position - length, position);
        }

        public String text() {
            int length = count();
            if (length < 0) {
                StringBuilder text = new StringBuilder();
                for (int i = length; i < 0; i++) {
                    text.append((char) number());
                }
                return text.toString();
            }
            position += length;
            return new String(buffer, position - length, length, StandardCharsets.UTF_8);
        }
    }
}

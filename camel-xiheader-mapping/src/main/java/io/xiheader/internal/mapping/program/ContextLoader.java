// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.mapping.program;

/** Lets a mapping, and the libraries that it calls, find the user's jars through the thread's class loader. */
public final class ContextLoader implements AutoCloseable {
    private final ClassLoader before = Thread.currentThread().getContextClassLoader();

    public ContextLoader(ClassLoader loader) {
        Thread.currentThread().setContextClassLoader(loader);
    }

    @Override
    public void close() {
        Thread.currentThread().setContextClassLoader(before);
    }
}

// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.migration;

import io.xiheader.internal.importer.DirectoryImport;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.function.BooleanSupplier;

/** One line that counts the objects read, and vanishes at the end. */
final class ProgressLine implements DirectoryImport.Listener, AutoCloseable {
    private static final int EVERY = 100;

    private final PrintWriter err;
    private final BooleanSupplier wanted;
    private boolean shown;
    private int objects;
    private int width;

    ProgressLine(PrintWriter err, BooleanSupplier wanted) {
        this.err = err;
        this.wanted = wanted;
    }

    /** Java can tell this only of standard output, which here goes into a file. */
    static boolean errorsGoToTerminal() {
        try {
            ProcessBuilder test = new ProcessBuilder("/bin/sh", "-c", "test -t 2");
            return test.redirectError(ProcessBuilder.Redirect.INHERIT)
                            .start()
                            .onExit()
                            .join()
                            .exitValue()
                    == 0;
        } catch (IOException noShell) {
            return false;
        }
    }

    @Override
    public void objectRead() {
        if (++objects % EVERY == 0) {
            shown |= objects == EVERY && wanted.getAsBoolean();
            show("Reading: " + objects + " objects");
        }
    }

    @Override
    public void translating() {
        if (width > 0) {
            show("Translating " + objects + " objects");
        }
    }

    @Override
    public void close() {
        if (width > 0) {
            err.print("\r" + " ".repeat(width) + "\r");
        }
    }

    private void show(String text) {
        if (shown) {
            width = Math.max(width, text.length());
            err.print("\r" + text);
            err.flush();
        }
    }
}

// SPDX-License-Identifier: Apache-2.0
package io.xiheader.test;

import io.xiheader.internal.engine.TemporaryStores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;

/**
 * Renews the stores after each test, and not before the next: a context may start before that, and what a test has left
 * waiting must not reach the next one's mocks.
 */
final class FreshStoreExtension implements BeforeAllCallback, TestInstancePreConstructCallback, AfterEachCallback {
    private static final Namespace NAMESPACE = Namespace.create(FreshStore.class);
    private static final String ACTIVE = "active";
    private static final String FOLDER = "folder";

    @Override
    public void beforeAll(ExtensionContext context) throws Exception {
        ExtensionContext.Store ofClass = context.getStore(NAMESPACE);
        if (ofClass.get(ACTIVE) == null) { // a nested class finds that of its outer class
            ofClass.put(ACTIVE, new AtEnd(TemporaryStores::end));
            renew(context);
        }
    }

    /** With one instance for all tests, Spring starts its context before {@link #beforeAll}. */
    @Override
    public void preConstructTestInstance(@Nullable TestInstanceFactoryContext factory, ExtensionContext context)
            throws Exception {
        beforeAll(context);
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        renew(context);
    }

    private static void renew(ExtensionContext context) throws IOException {
        Path folder = Files.createTempDirectory("xiheader-test");
        ExtensionContext.Store ofRun = context.getRoot().getStore(NAMESPACE);
        AtEnd previous = ofRun.get(FOLDER, AtEnd.class);
        ofRun.put(FOLDER, new AtEnd(() -> FileUtils.deleteQuietly(folder.toFile())));
        TemporaryStores.moveTo(folder);
        if (previous != null) {
            previous.close();
        }
    }

    @SuppressWarnings("deprecation") // JUnit before 5.13 closes no plain AutoCloseable
    private record AtEnd(Runnable action) implements ExtensionContext.Store.CloseableResource, AutoCloseable {
        @Override
        public void close() {
            action.run();
        }
    }
}

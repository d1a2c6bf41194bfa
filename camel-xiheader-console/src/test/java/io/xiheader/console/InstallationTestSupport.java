// SPDX-License-Identifier: Apache-2.0
package io.xiheader.console;

import io.xiheader.component.XiHeaderComponent;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh installation for each test. */
abstract class InstallationTestSupport {
    @TempDir
    Path folder;

    Installation site;
    ApiClient admin;

    @BeforeEach
    void start() throws Exception {
        site = new Installation(folder);
        admin = site.admin();
    }

    void restartWith(Consumer<XiHeaderComponent> changes) throws Exception {
        site.close();
        site = new Installation(folder, changes);
        admin = site.admin();
    }

    @AfterEach
    void stop() {
        site.close();
    }
}

// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.cli.options;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import picocli.CommandLine.Option;

/** More jars: Java mappings, the libraries that they call, and Camel components. */
public final class Libraries {
    @Option(
            names = "--lib",
            paramLabel = "DIR",
            description = "A folder of more jars, such as Java mappings and Camel components.")
    List<Path> folders = new ArrayList<>();

    void addTo(CamelContext context) throws IOException {
        if (!folders.isEmpty()) {
            context.setApplicationContextClassLoader(addToThread());
        }
    }

    /** Makes the jars the context class loader's, of this thread and of those that it starts. */
    public ClassLoader addToThread() throws IOException {
        if (folders.isEmpty()) {
            return Thread.currentThread().getContextClassLoader();
        }
        List<URL> places = new ArrayList<>();
        for (Path folder : folders) {
            if (Files.notExists(folder)) {
                throw new NoSuchFileException(folder.toString());
            }
            places.add(folder.toUri().toURL()); // for loose classes and files
            try (Stream<Path> found = Files.walk(folder)) {
                for (Path jar : found.filter(
                                file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                        .sorted()
                        .toList()) {
                    places.add(jar.toUri().toURL());
                }
            }
        }
        ClassLoader loader = new URLClassLoader(places.toArray(URL[]::new), Libraries.class.getClassLoader());
        // Libraries look for their plug-ins there, and each new thread inherits it.
        Thread.currentThread().setContextClassLoader(loader);
        return loader;
    }
}

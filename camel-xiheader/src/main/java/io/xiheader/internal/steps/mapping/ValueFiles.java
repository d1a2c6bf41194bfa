// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingModule;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.ValueMappings;
import io.xiheader.internal.rulesfile.RulesReloader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the value mappings of some CSV files current. A change is taken whole, or the old values stay in force. */
final class ValueFiles {
    private static final Logger LOG = LoggerFactory.getLogger(ValueFiles.class);
    /** A file that is still being written would give no error, but lack values. */
    private static final Duration SETTLING = Duration.ofSeconds(1);

    private final Supplier<List<MappingResource>> files;
    private final @Nullable MappingModule module;
    private volatile @Nullable Loaded loaded;

    /** {@code settling} is how long changed files must stay the same before they are looked at. */
    private record Loaded(List<MappingResource> files, List<End> ends, ValueMappings values, Duration settling) {
        boolean isStale() {
            return files.stream().anyMatch(MappingResource::hasChanged) && haveSettled(files, settling);
        }
    }

    ValueFiles(Supplier<List<MappingResource>> files, @Nullable MappingModule module) {
        this.files = files;
        this.module = module;
    }

    ValueMappings current() {
        Loaded known = loaded;
        return known == null || known.isStale() ? refresh() : known.values;
    }

    /** Takes the files as they are now, unless they may be cut off. */
    synchronized void reload() {
        take(files.get());
    }

    private boolean take(List<MappingResource> fresh) {
        ValueMappings values = read(fresh);
        List<String> texts = fresh.stream().map(ValueFiles::text).toList();
        Loaded known = loaded;
        if (known != null
                && !haveSettled(fresh, RulesReloader.REMOVAL_WAIT)
                && IntStream.range(0, texts.size())
                        .anyMatch(i -> known.ends.get(i).mayBeCutIn(texts.get(i)))) {
            loaded = new Loaded(known.files, known.ends, known.values, RulesReloader.REMOVAL_WAIT);
            return false;
        }
        loaded = new Loaded(fresh, texts.stream().map(End::of).toList(), values, SETTLING);
        return true;
    }

    private synchronized ValueMappings refresh() {
        Loaded known = loaded;
        if (known == null) {
            reload();
        } else if (known.isStale()) {
            List<MappingResource> fresh = files.get();
            try {
                LOG.info(
                        take(fresh)
                                ? "The changed value mappings are in force"
                                : "The changed value mappings may be cut off, and wait until they have stayed the same for 10 seconds");
            } catch (MappingException e) {
                loaded = new Loaded(fresh, known.ends, known.values, SETTLING);
                LOG.error("The old value mappings stay in force: {}", e.getMessage());
            }
        }
        return Objects.requireNonNull(loaded).values;
    }

    private ValueMappings read(List<MappingResource> resources) {
        if (resources.isEmpty()) {
            return ValueMappings.NONE;
        }
        if (module == null) {
            throw new MappingException("They need " + MappingModule.DEPENDENCY);
        }
        try {
            return module.valueMappings(resources);
        } catch (NoSuchFileException e) {
            throw new MappingException(e.getFile() + ": no such file", e);
        } catch (IOException e) {
            throw new MappingException("They cannot be read: " + e, e);
        }
    }

    private static boolean haveSettled(List<MappingResource> resources, Duration time) {
        return resources.stream()
                .flatMap(resource -> resource.file().stream())
                .allMatch(file ->
                        Math.abs(System.currentTimeMillis() - file.toFile().lastModified()) >= time.toMillis());
    }

    /** Enough to compare two versions in any encoding that they are read in. */
    private static String text(MappingResource resource) {
        try {
            return new String(resource.read(), StandardCharsets.ISO_8859_1).replace("\0", "");
        } catch (IOException e) {
            throw new MappingException("They cannot be read: " + e, e);
        }
    }

    /** What a file in force ends with. */
    private record End(int lines, String last) {
        static End of(String text) {
            List<String> lines = text.strip().lines().toList();
            return new End(lines.size(), lines.isEmpty() ? "" : lines.get(lines.size() - 1));
        }

        /** Whether the next version has fewer lines, lacks this last one, or ends within another. */
        boolean mayBeCutIn(String next) {
            End other = of(next);
            return other.lines < lines
                    || next.strip().lines().noneMatch(last::equals)
                    || !(other.last.equals(last) || next.endsWith("\n") || next.endsWith("\r"));
        }
    }
}

// SPDX-License-Identifier: Apache-2.0
package io.xiheader.internal.steps.mapping;

import io.xiheader.internal.mapping.MappingException;
import io.xiheader.internal.mapping.MappingModule;
import io.xiheader.internal.mapping.MappingResource;
import io.xiheader.internal.mapping.ValueMappings;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the value mappings of some CSV files current. A change is taken whole, or the old values stay in force. */
final class ValueFiles {
    private static final Logger LOG = LoggerFactory.getLogger(ValueFiles.class);
    /** A file that is still being written would give no error, but lack values. */
    private static final long SETTLE_MILLIS = 1000;

    private final Supplier<List<MappingResource>> files;
    private final @Nullable MappingModule module;
    private volatile @Nullable Loaded loaded;

    private record Loaded(List<MappingResource> files, ValueMappings values) {
        boolean isStale() {
            return files.stream().anyMatch(MappingResource::hasChanged)
                    && files.stream().allMatch(ValueFiles::hasSettled);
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

    /** Takes the files as they are now. */
    synchronized void reload() {
        List<MappingResource> fresh = files.get();
        loaded = new Loaded(fresh, read(fresh));
    }

    private synchronized ValueMappings refresh() {
        Loaded known = loaded;
        if (known == null) {
            reload();
        } else if (known.isStale()) {
            List<MappingResource> fresh = files.get();
            try {
                loaded = new Loaded(fresh, read(fresh));
                LOG.info("The changed value mappings are in force");
            } catch (MappingException e) {
                loaded = new Loaded(fresh, known.values);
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

    private static boolean hasSettled(MappingResource resource) {
        long changed = resource.file().map(file -> file.toFile().lastModified()).orElse(0L);
        return Math.abs(System.currentTimeMillis() - changed) >= SETTLE_MILLIS;
    }
}

// SPDX-License-Identifier: Apache-2.0
/** What an import writes: files that stay inside its folder, URIs, placeholders and value mappings. */
@NullMarked
package io.xiheader.internal.importer.output;

import org.jspecify.annotations.NullMarked;

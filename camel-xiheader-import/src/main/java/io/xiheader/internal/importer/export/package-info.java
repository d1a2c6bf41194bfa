// SPDX-License-Identifier: Apache-2.0
/** Reads PI's export files. */
@NullMarked
@XmlAccessorType(XmlAccessType.FIELD)
package io.xiheader.internal.importer.export;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import org.jspecify.annotations.NullMarked;

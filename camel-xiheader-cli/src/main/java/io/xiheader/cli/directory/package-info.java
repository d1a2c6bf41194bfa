/** Turns exports of PI's Integration Directory into a rules file. */
@NullMarked
@XmlAccessorType(XmlAccessType.FIELD)
package io.xiheader.cli.directory;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import org.jspecify.annotations.NullMarked;
